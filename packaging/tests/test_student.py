"""What a student does with a download."""

import hashlib
import json
import re
import shlex
import shutil
import subprocess
import sys
import time
import urllib.request

from support import DOWNLOADS, EXE, PATIENT, PROJECT, SYSTEM, Computer, compiled_bot, program


class Installing(Computer):
    def test_the_checksums_hold_and_the_licences_are_there(self):
        sums = (DOWNLOADS / "SHA256SUMS").read_text()
        for file in DOWNLOADS.glob("gridfront-*"):
            self.assertIn(f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n", sums)
        for name, text in [("MIT", "Permission"), ("APACHE", "Apache"), ("THIRD-PARTY", "clap v")]:
            self.assertIn(text, program().with_name(f"LICENSE-{name}").read_text("utf-8"))

    def test_the_wheel_leads_to_a_first_match(self):
        scripts = self.home / "venv" / ("Scripts" if SYSTEM == "windows" else "bin")
        pip = [scripts / f"python{EXE}", "-m", "pip", "--disable-pip-version-check"]
        started = time.monotonic()
        for command in [
            [sys.executable, "-m", "venv", "venv"],
            [*pip, "install", "--no-index", "--find-links", DOWNLOADS, "gridfront"],
            [scripts / f"gridfront{EXE}", "bot", "new", "python", "mybot"],
            [scripts / f"gridfront{EXE}", "match", "classic", "mybot", "hunter"],
        ]:
            run = subprocess.run(
                command, cwd=self.home, env=self.environment, input=b"", capture_output=True
            )
            self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn(b"hunter is the stronger", run.stdout)
        print(f"[{time.monotonic() - started:.1f} s]", end=" ", file=sys.stderr, flush=True)


class Playing(Computer):
    def test_every_command_on_the_assignment_sheet_works(self):
        sheet = (PROJECT / "docs/assignment.md").read_text("utf-8")
        printed = ""
        for command in re.findall(r"(?:^|`)gridfront (\w[^`#\n]*)", sheet, re.MULTILINE):
            printed += self.gridfront(*shlex.split(command))
        for expected in ["ok  Python", "plays legally", "is the stronger", "Mean shots"]:
            self.assertIn(expected, printed)
        self.assertNotIn("forfeited", printed)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_game_is_saved_and_resumed_as_the_program_says(self):
        printed = self.gridfront("play", "classic", typed="shuffle\nendput\nC7\n")
        (advice,) = re.findall(r"gridfront (play --resume .*)", printed)
        resumed = subprocess.run(
            f'"{program()}" {advice}',
            shell=True,
            env=self.environment,
            input="C7\nresign\n",
            capture_output=True,
            encoding="utf-8",
        )
        self.assertIn("C7 has been shot already", resumed.stdout, resumed.stderr)

    def test_the_server_has_its_pages_and_starts_a_game(self):
        address = self.start("serve", "--port", "0").stdout.readline().split()[-1].rstrip("/")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}/") as page:
            self.assertIn(b"Gridfront", page.read())
        with direct.open(f"{address}/core/api.js") as script:
            self.assertIn("javascript", script.headers["Content-Type"])
        wanted = json.dumps({"game": "classic", "opponent": "hunter"}).encode()
        headers = {"Content-Type": "application/json"}
        with direct.open(urllib.request.Request(f"{address}/api/games", wanted, headers)) as game:
            self.assertIn("token", json.load(game))

    def test_seeded_games_are_written_down_to_compare_with_other_platforms(self):
        printed = self.gridfront("hive", "generate", "--seed", "1")
        for game in ["classic", "salvo", "fleet", "skirmish3d"]:
            match = ["match", game, "admiral", "captain", "--games", "4", "--seed", "1", "--json"]
            printed += self.gridfront(*match)
        self.assertEqual(printed.count('"wins"'), 8)
        (target,) = DOWNLOADS.glob(f"gridfront-*-{SYSTEM}-*")
        (PROJECT / "target/seeded").mkdir(parents=True, exist_ok=True)
        (PROJECT / f"target/seeded/{target.name}.txt").write_bytes(printed.encode())


class Bots(Computer):
    def test_a_compiled_bot_plays_however_it_is_named(self):
        self.write("mein Schiff/bin/README", "")
        shutil.copy(compiled_bot(), self.home / f"mein Schiff/bin/kraken{EXE}")
        self.check(f"mein Schiff/bin/kraken{EXE}")
        self.check('cmd:"mein Schiff/bin/kraken"')
        for run in ["./bin/kraken", r".\bin\kraken.exe", r"bin\kraken"]:
            self.write("mein Schiff/bot.toml", f"run = '{run}'")
            self.check("mein Schiff")

    def test_a_build_keeps_its_quotes(self):
        self.write("bé/old name.py", self.python_starter())
        self.write("bé/make it.py", "import shutil, sys; shutil.copy(*sys.argv[1:])")
        python = "python" if SYSTEM == "windows" else "python3"
        build = f'{python} "make it.py" "old name.py" "new é.py"'
        self.write("bé/bot.toml", f"build = '{build}'\nrun = 'py -3 \"new é.py\"'")
        self.check("bé")

    def test_an_error_names_the_students_file(self):
        self.write("bot.py", "raise ValueError('¡ay, Łukasz!')")
        printed = self.check("bot.py", status=1)
        self.assertIn('File "bot.py", line 1', printed)
        self.assertIn("ValueError: ¡ay, Łukasz!", printed)

    def test_a_match_prints_a_command_that_can_be_typed(self):
        self.write("my bot.py", "print('hello')")
        printed = self.gridfront("match", "classic", "my bot.py", "random", "--games=1", *PATIENT)
        self.assertIn('"my bot.py"' if SYSTEM == "windows" else "'my bot.py'", printed)
