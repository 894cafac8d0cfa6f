"""Runs the snippets of today's pages and of each release's. A comment after a print is what it must print."""

import io
import re
import unittest
from contextlib import redirect_stdout

from test_cases import ROOT


class Pages(unittest.TestCase):
    def test_snippets(self) -> None:
        released = sorted(ROOT.glob("bindings/python/tests/released/*.md"))
        self.assertTrue(released)
        for page in ROOT / "docs/python.md", ROOT / "bindings/python/README.md", *released:
            code = "".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
            with self.subTest(str(page)), redirect_stdout(io.StringIO()) as printed:
                exec(code, {})
                self.assertEqual(printed.getvalue().splitlines(), re.findall(r"print\(.*\)  # (.*)", code))
                self.assertTrue(printed.getvalue())
