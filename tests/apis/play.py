"""Usage: play.py PAGE WIDTH HEIGHT [CHROMIUM FLAGS] JOB RESULT

Opens the playground from disk, and does what the lines of JOB say. Its clock moves only by `frames`.

    press CODE, release CODE, tap CODE         a key, such as KeyW
    mouse Pressed|Moved|Released X Y
    finger Start|Move X Y [X Y], finger End    one finger or two
    frames COUNT [MILLISECONDS]                of a tenth of a second each, or as long as that
    picture                                    adds the last frame's RGBA rows to RESULT, from the top down
    text                                       adds the text that the page shows
"""

import base64
import json
import pathlib
import signal
import subprocess
import sys
from typing import Any

import chromium

CLOCK = """
let waiting, now = 0, picture;
window.requestAnimationFrame = (callback) => { waiting = callback; };
async function advance(count, milliseconds = 100) {
    while (!waiting) await new Promise((resume) => setTimeout(resume, 20));
    for (let i = 0; i < count; ++i) waiting(now += milliseconds);
    const shown = document.querySelector("canvas");
    const copy = new OffscreenCanvas(shown.width, shown.height).getContext("2d");
    copy.drawImage(shown, 0, 0);
    picture = copy.getImageData(0, 0, shown.width, shown.height).data;
}
async function loaded() {
    while (!document.body || document.body.innerText.includes("loading")) await new Promise((resume) => setTimeout(resume, 20));
}
"""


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

    def obey(self, line: str) -> bytes:
        match line.split():
            case ["tap", code]:
                self.obey(f"press {code}")
                self.obey(f"release {code}")
            case ["press" | "release" as verb, code]:
                self.call("Input.dispatchKeyEvent", type="keyDown" if verb == "press" else "keyUp", code=code)
            case ["mouse", verb, x, y]:
                self.call("Input.dispatchMouseEvent", type=f"mouse{verb}", x=int(x), y=int(y), button="left")
            case ["finger", verb, *places]:
                points = [{"x": int(x), "y": int(y)} for x, y in zip(places[::2], places[1::2])]
                self.call("Input.dispatchTouchEvent", type=f"touch{verb}", touchPoints=points)
            case ["frames", *numbers]:
                self.evaluate(f"advance({', '.join(numbers)})")
            case ["picture"]:
                return base64.b64decode(self.evaluate("btoa(Array.from(picture, (b) => String.fromCharCode(b)).join(''))"))
            case ["text"]:
                return self.evaluate("document.body.innerText").encode()
            case _:
                sys.exit(f"Unknown line: {line}")
        return b""


def main(path: str, width: str, height: str, *rest: str) -> None:
    *flags, job, result = rest
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The playground took too long."))
    signal.alarm(240)
    with chromium.running("--remote-debugging-pipe", *flags) as browser:
        page = Page(browser)
        page.call("Emulation.setDeviceMetricsOverride", width=int(width), height=int(height), deviceScaleFactor=1, mobile=False)
        page.call("Page.enable")
        page.call("Page.addScriptToEvaluateOnNewDocument", source=CLOCK)
        page.call("Page.navigate", url=pathlib.Path(path).resolve().as_uri())
        page.evaluate("loaded()")
        lines = pathlib.Path(job).read_text().splitlines()
        pathlib.Path(result).write_bytes(b"".join(page.obey(line) for line in lines if line.strip()))


if __name__ == "__main__":
    main(*sys.argv[1:])
