"""Usage: play.py PAGE WIDTH HEIGHT [CHROMIUM FLAGS] JOB RESULT

Opens the playground from disk, and does what the lines of JOB say. Its clock moves only by `frames`.

    press CODE, release CODE                   a key, such as KeyW
    mouse Pressed|Moved|Released X Y
    finger Start|Move X Y [X Y], finger End    one finger or two
    click NAME [VALUE]                         with the mouse, on that input of the form
    window|phone WIDTH HEIGHT                  a new size; a phone has a touch screen
    frames COUNT [MILLISECONDS]                of a tenth of a second each, or as long as that
    picture [ID]                               adds a canvas's width, height and RGBA rows to RESULT, from the top down
    ask EXPRESSION                             adds its value, as a line of text
"""

import base64
import json
import pathlib
import signal
import subprocess
import sys
from typing import Any

import chromium

CLOCK = (pathlib.Path(__file__).parent / "play.js").read_text()


class Page:
    """A tab, by the DevTools protocol."""

    def __init__(self, browser: subprocess.Popen[bytes]) -> None:
        self.browser = browser
        self.unread = b""
        self.calls = 0
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        self.browser.stdin.write(json.dumps(message).encode() + b"\0")
        self.browser.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(json.dumps(reply))
        return reply["result"]

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            self.unread += self.browser.stdout.read1() or sys.exit("Chromium has gone.")
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def evaluate(self, expression: str) -> str:
        return self.call("Runtime.evaluate", expression=expression, awaitPromise=True)["result"].get("value", "")

    def resize(self, width: str, height: str, mobile: bool) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=int(width), height=int(height), deviceScaleFactor=1, mobile=mobile)
        self.call("Emulation.setTouchEmulationEnabled", enabled=mobile, maxTouchPoints=2)

    def obey(self, line: str) -> bytes:
        match line.split():
            case ["click", name, *value]:
                place = self.evaluate(f"middleOf({json.dumps(name)}, {json.dumps(''.join(value))})")
                self.obey(f"mouse Pressed {place}")
                self.obey(f"mouse Released {place}")
                self.evaluate("new Promise((resume) => setTimeout(resume))")
            case ["window" | "phone" as kind, width, height]:
                self.resize(width, height, mobile=kind == "phone")
            case ["press" | "release" as verb, code]:
                self.call("Input.dispatchKeyEvent", type="keyDown" if verb == "press" else "keyUp", code=code)
            case ["mouse", verb, x, y]:
                self.call("Input.dispatchMouseEvent", type=f"mouse{verb}", x=int(x), y=int(y), button="left", clickCount=1)
            case ["finger", verb, *places]:
                points = [{"x": int(x), "y": int(y)} for x, y in zip(places[::2], places[1::2])]
                self.call("Input.dispatchTouchEvent", type=f"touch{verb}", touchPoints=points)
            case ["frames", *numbers]:
                self.evaluate(f"advance({', '.join(numbers)})")
            case ["picture", *name]:
                return base64.b64decode(self.evaluate(f"encoded({json.dumps(''.join(name) or 'picture')})"))
            case ["ask", *words]:
                return self.evaluate(f"String({' '.join(words)}).replaceAll(/\\s+/g, ' ')").encode() + b"\n"
            case _:
                sys.exit(f"Unknown line: {line}")
        return b""


def main(path: str, width: str, height: str, *rest: str) -> None:
    *flags, job, result = rest
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The playground took too long."))
    signal.alarm(240)
    with chromium.running("--remote-debugging-pipe", *flags) as browser:
        page = Page(browser)
        page.resize(width, height, mobile=False)
        page.call("Page.enable")
        page.call("Page.addScriptToEvaluateOnNewDocument", source=CLOCK)
        page.call("Page.navigate", url=pathlib.Path(path).resolve().as_uri())
        page.evaluate("loaded()")
        lines = pathlib.Path(job).read_text().splitlines()
        pathlib.Path(result).write_bytes(b"".join(page.obey(line) for line in lines if line.strip()))


if __name__ == "__main__":
    main(*sys.argv[1:])
