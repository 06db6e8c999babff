"use strict";
const STEP_MS = 600;
const byId = (id) => document.getElementById(id);
const slider = byId("slider");
const steps = byId("steps").children;
let timer = null;

function show(wanted) {
  slider.value = wanted;
  const number = slider.valueAsNumber;
  const step = steps[number - 1];
  for (const cell of document.querySelectorAll(".game td")) {
    const shot = Number(cell.dataset.shot);
    cell.classList.toggle("shot", shot > 0 && shot <= number);
    cell.classList.toggle("last", cell.id === step?.dataset.cell);
    cell.classList.toggle("best", cell.id === step?.dataset.best);
  }
  byId("said").textContent = step?.textContent ?? "Before the first shot.";
}

function pauseAt(number) {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
  show(number);
}

function play() {
  show(slider.valueAsNumber % steps.length);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    const next = slider.valueAsNumber + 1;
    (next < steps.length ? show : pauseAt)(next);
  }, STEP_MS);
}

byId("play").onclick = () => (timer ? pauseAt(slider.valueAsNumber) : play());
byId("back").onclick = () => pauseAt(slider.valueAsNumber - 1);
byId("forward").onclick = () => pauseAt(slider.valueAsNumber + 1);
slider.oninput = () => pauseAt(slider.valueAsNumber);
for (const link of document.querySelectorAll("[data-go]")) {
  link.onclick = () => pauseAt(link.dataset.go);
}
byId("controls").hidden = false;
show(steps.length);
