"""Runs the snippets of each page in order. A comment after a print is what it must print."""

import io
import re
import unittest
from contextlib import redirect_stdout

from test_cases import ROOT


class Pages(unittest.TestCase):
    def test_snippets(self) -> None:
        for page in "docs/python.md", "bindings/python/README.md":
            code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL))
            with self.subTest(page), redirect_stdout(io.StringIO()) as printed:
                exec(code, {})
                self.assertEqual(printed.getvalue().splitlines(), re.findall(r"print\(.*\)  # (.*)", code))
                self.assertTrue(printed.getvalue())
