"""Names that a page would garble if it read them as Markdown or HTML."""

MARKUP = "**b** <i>i</i> ![x](/x.png) $a$ :red[r] :smile: :material/home: a -> b www.example.org"
ODD_CORPUS = "_odd_ </script><b>R&D, 50%"
