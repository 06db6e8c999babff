import "../sandbox/worker.js";
