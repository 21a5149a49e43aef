"""What a student's code printed, as notebook outputs that are only text and pictures."""

from typing import Any

from course_lib.grading.intake.reading import is_base64

Output = dict[str, Any]

BYTES_PER_OUTPUT = 100
CUT_NOTICE = "\n[output tagliato]\n"


class OutputBudget:
    def __init__(self, room: int) -> None:
        self._room, self.was_cut = room, False

    def admit(self, reported: Any) -> list[Output]:
        """Rebuild the agent's [kind, text…] lists, trusting nothing in them."""
        outputs = []
        for item in reported if isinstance(reported, list) else ():
            if self.was_cut or not (isinstance(item, list) and item):
                break
            kind, encoded = item[0], "".join(map(str, item[1:])).encode(errors="replace")
            self._room -= BYTES_PER_OUTPUT
            self.was_cut = len(encoded) > self._room
            text = encoded[: max(self._room, 0)].decode(errors="ignore")
            self._room -= len(encoded)
            if self.was_cut:
                kind, text = "stdout", ("" if kind == "png" else text) + CUT_NOTICE
            outputs.append(_output(kind, text))
        return outputs


def _output(kind: Any, text: str) -> Output:
    if kind == "png" and is_base64(packed := "".join(text.split())):
        return {"output_type": "display_data", "data": {"image/png": packed}, "metadata": {}}
    if kind == "error":
        return error_output(text)
    if kind == "text":
        return {"output_type": "display_data", "data": {"text/plain": text}, "metadata": {}}
    return {"output_type": "stream", "name": "stdout", "text": text}


def error_output(text: str) -> Output:
    return {"output_type": "error", "ename": "Errore", "evalue": "", "traceback": text.splitlines()}
