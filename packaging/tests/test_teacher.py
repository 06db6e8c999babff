"""What a teacher does with a download."""

import csv
import zipfile

from support import EXE, PATIENT, Computer, compiled_bot


class Teaching(Computer):
    def test_a_class_goes_from_the_sites_download_to_feedback(self):
        starter = self.python_starter()
        # Windows forbids these names, or takes two of them for one.
        forbidden = ["aux.txt", "why?.txt", 'a"b:c.txt', "notes./x.txt", "NOTES.md", "notes.md"]
        hand_ins = {
            "Zoë Müller_101": {"mon bot.py": starter},
            "Łukasz Żak_102": {f"kraken{EXE}": compiled_bot().read_bytes()},
            "Con_103": {"bot.py": starter, **{name: name for name in forbidden}},
            "Ada King Jr._104": {"bot.py": "raise ValueError('¡ay!')"},
        }
        with zipfile.ZipFile(self.home / "entregas ñ.zip", "w") as download:
            for student, files in hand_ins.items():
                for name, content in files.items():
                    download.writestr(f"{student}_assignsubmission_file_/{name}", content)

        self.gridfront("league", "import", "entregas ñ.zip", "la classe é")
        kept = {
            file.read_bytes() for file in (self.home / "la classe é").rglob("*.*") if file.is_file()
        }
        self.assertLessEqual({name.encode() for name in forbidden}, kept)
        self.write("marks.toml", "otherwise = 'F'\n[[band]]\nmark = 'A'\nshots = 100\nforfeits = 0")
        grade = ["--game=classic", "--games=10", "--bands=marks.toml", "--unconfined", *PATIENT]
        self.gridfront("league", "grade", "la classe é", *grade)
        self.gridfront("league", "feedback", "la classe é.grades.json", "les retours")

        with open(self.home / "les retours/gradebook.csv", encoding="utf-8-sig") as gradebook:
            marks = {row["Full name"]: row["Grade"] for row in csv.DictReader(gradebook)}
        self.assertEqual(
            marks, {"Zoë Müller": "A", "Łukasz Żak": "A", "Con": "A", "Ada King Jr.": "F"}
        )
        with zipfile.ZipFile(self.home / "les retours/upload.zip") as upload:
            pages = {name: upload.read(name).decode() for name in upload.namelist()}
        self.assertEqual(
            ["_104_" in name for name, page in pages.items() if "¡ay!" in page], [True]
        )
        self.assertEqual([name for name in pages if "\\" in name], [])
