"""Any text as LaTeX that pdflatex sets without a package, and how wide it will be."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from textgauge.reports.columns import SYMBOLS

_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc", strict=True)
)  # fmt: skip
_GREEK = (
    "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda "
    "μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi χ chi ψ psi "
    "ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega"
)
_SIGNS = (
    "≥ geq ≤ leq ≠ neq ≈ approx ± pm × times ÷ div · cdot ∞ infty → rightarrow ← leftarrow "
    "↔ leftrightarrow ↑ uparrow ↓ downarrow ∈ in ∩ cap ∪ cup ¬ neg • bullet ◊ diamond ∘ circ "
    # As text these would come from a bitmap font, which publishers refuse.
    "† dagger ‡ ddagger § mathsection ¶ mathparagraph $ mathdollar"
)
_LETTERS = (
    "ß ss æ ae Æ AE œ oe Œ OE ø o Ø O ł l Ł L ı i … dots £ pounds € texteuro "
    "° textdegree © textcopyright ® textregistered ¿ textquestiondown ¡ textexclamdown "
    "\\ textbackslash ~ textasciitilde ^ textasciicircum < textless > textgreater | textbar"
)


def _commands(pairs: str, template: str) -> dict[str, str]:
    words = pairs.split()
    return {sign: template % name for sign, name in zip(words[::2], words[1::2], strict=True)}


_REPLACEMENTS = {
    **{sign: f"\\{sign}" for sign in "&%#_{}"},
    # In braces, these cannot be read as an argument of the command that ends the row before.
    **{sign: f"{{{sign}}}" for sign in "[]*`"},
    **_commands(f"{_GREEK} {_SIGNS}", r"\ensuremath{\%s}"),
    **_commands(_LETTERS, r"\%s{}"),
    '"': r"\texttt{\char34}",
    "−": r"\ensuremath{-}",
    "–": "{--}",
    "—": "{---}",
    "“": "{``}",
    "”": "{''}",
    "‘": "{`}",
    "’": "'",
}
_SYMBOL = re.compile(rf"\b({'|'.join(SYMBOLS)})\b")
_WIDTHS = {
    **dict.fromkeys("il.,;:'![]|`", 0.28),
    **dict.fromkeys(" j", 0.34),
    **dict.fromkeys("()tfrsI-", 0.4),
    **dict.fromkeys("0123456789aceogz/$*^~{}\\–†‡§", 0.5),
    **dict.fromkeys("bdhnpuqkvxy_?JS", 0.56),
    **dict.fromkeys("MW—…ÆŒ", 1.18),
    **dict.fromkeys("m%#¶", 0.84),
}


@lru_cache(maxsize=4096)
def _settable(character: str) -> str:
    """The character if pdflatex has it, else its nearest spelling in ASCII."""
    if character.isascii() or character in _REPLACEMENTS or _accented(character):
        return character
    return anyascii(character) or ("" if _is_modifier(character) else f"<U+{ord(character):04X}>")


def _is_modifier(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Sk")


def _accented(character: str) -> str | None:
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        dotless = letter == "i" and _ACCENTS[accents[0]] not in "dc"
        return "\\{}{{{}}}".format(_ACCENTS[accents[0]], r"\i" if dotless else letter)
    return None


def transliterate(text: str) -> str:
    """With the scripts that pdflatex lacks in Latin letters: 音楽 becomes YinLe."""
    return text if text.isascii() else "".join(map(_settable, unicodedata.normalize("NFC", text)))


def escape(text: str) -> str:
    """One line of text, as typed."""
    escaped = "".join(
        _REPLACEMENTS.get(c) or (c if c.isascii() else _accented(c) or "")
        for c in re.sub(r"[\x00-\x20\x7f]+", " ", transliterate(text))
    )
    return escaped if "--" not in text and "''" not in text else _part_ligatures(escaped)


def _part_ligatures(escaped: str) -> str:
    return re.sub(r"(\{(?:---?|'')\})|([-'])(?=\2)", lambda m: m[1] or m[2] + "{}", escaped)


def escape_prose(text: str) -> str:
    """As `escape`, with the measures' symbols, such as I_pc, in mathematics."""
    parts = _SYMBOL.split(text)
    return "".join(SYMBOLS[part] if odd % 2 else escape(part) for odd, part in enumerate(parts))


def width(text: str) -> float:
    """In ems of Computer Modern, erring on the wide side."""
    return sum(_WIDTHS.get(c, 0.8) for c in transliterate(text))


def wrap(text: str, limit: float) -> list[str]:
    """Lines of at most `limit` ems, broken at spaces, else after punctuation, else anywhere."""
    lines = [""]
    for word in re.findall(r"\S+\s*", transliterate(text)):
        pieces = [word] if width(word.rstrip()) <= limit else re.split(r"(?<=[-./_,:])", word)
        for piece in pieces:
            for part in [piece] if width(piece.rstrip()) <= limit else piece:
                if lines[-1] and width(lines[-1] + part.rstrip()) > limit:
                    lines.append("")
                lines[-1] += part
    return [line.strip() for line in lines]


def escape_breakable(name: str) -> str:
    """For running text: a long name may break over lines, without a hyphen."""
    pieces = (r"\allowbreak{}".join(map(escape, wrap(word, 8))) for word in name.split())
    return " ".join(pieces)
