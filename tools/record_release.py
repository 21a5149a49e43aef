"""Record a release, so that `corso aggiorna` can tell its text from what a user has changed.

Students' copies made since 0.4.0 carry their own record; a complete copy has only these.

    python -m tools.record_release COMMIT NAME
"""

import io
import subprocess
import sys
import zipfile

from course_lib.notebooks.copying import COURSE_PLACES
from course_lib.notebooks.edition import RELEASED, Edition, as_record
from course_lib.notebooks.withholding.gitignore import GITIGNORE, SECTION


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments])


def main(commit: str, name: str) -> None:
    archive = zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", commit)))
    files = {
        member.filename: archive.read(member)
        for member in archive.infolist()
        if not member.is_dir() and member.filename.partition("/")[0] in COURSE_PLACES
    }
    # As students have it. A teacher's differs by the list that `corso costruisci` rewrites.
    files[GITIGNORE] = SECTION.sub("", files[GITIGNORE].decode()).encode()
    date = int(git("show", "--no-patch", "--format=%ct", commit))
    (RELEASED / f"{name}.json").write_bytes(as_record([Edition.of(files, date)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
