"""Rewrites a Word or PowerPoint file in the usual spelling of its format, the only one that the libraries read."""

import io
import re
from zipfile import ZipFile

from mishu.files.archives import check_stated_sizes

_STRICT = re.compile(rb"(?<=[\"'])http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_ROOT_LISTING = "_rels/.rels"


def usual_package(content: bytes) -> io.BytesIO:
    """Return the file, rewritten if it is Strict Open XML or has backslashes in its members' names.

    The caller limits the size that the archive states.
    """
    with ZipFile(io.BytesIO(content)) as archive:
        check_stated_sizes(archive)
        if _ROOT_LISTING in archive.namelist() and not _STRICT.search(archive.read(_ROOT_LISTING)):
            return io.BytesIO(content)
        with ZipFile(rewritten := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                part = archive.read(name)
                is_markup = name.endswith((".xml", ".rels"))
                copy.writestr(name.replace("\\", "/"), _STRICT.sub(_USUAL, part) if is_markup else part)
    return rewritten
