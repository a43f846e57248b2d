"""Sends files to a studio as its pages do."""

import io
import zipfile
from urllib.parse import urlencode

from draft import DraftRig
from PIL import Image
from rig import encoded, photograph
from studio import paths_in


def photo(seed=0, size=(64, 48)):
    return encoded(photograph(*size, seed), "JPEG")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class IntakeRig(DraftRig):
    def open_arrival(self):
        self.arrival = self.s.post("/api/arrival", {})["arrival"]

    def address(self, path):
        return "/api/arrival/file?" + urlencode({"arrival": self.arrival, "path": path})

    def send(self, path, content, status=None):
        body = encoded(content) if isinstance(content, Image.Image) else content
        return self.s.put(self.address(path), body, status)

    def arrive(self, files, status=None):
        """Returns the plan."""
        self.open_arrival()
        for path, content in files.items():
            self.send(path, content)
        return self.s.post("/api/arrival/examine", {"arrival": self.arrival}, status)

    def accept(self, *choices, status=None, **options):
        if choices:
            options["choices"] = choices
        return self.s.post("/api/arrival/accept", {"arrival": self.arrival, **options}, status)

    def kinds(self):
        return {section: node["kind"] for section, node in self.outline().items()
                if node["type"] == "activity"}

    def scratch_files(self):
        return [path for path in paths_in(self.exhibit / ".studio/scratch") if path.is_file()]
