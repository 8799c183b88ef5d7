"""Which packages the browser's Python needs."""

OURS = "sirtommy-widget"
CHAMPION = "sirtommy-champion"  # the network's weights, which a first move can do without

KERNEL = ("micropip", "comm", "ipython", "jedi")
_IPYTHON = (
    "asttokens decorator executing ipython-pygments-lexers jedi matplotlib-inline parso"
    " prompt-toolkit pure-eval pygments stack-data traitlets wcwidth"
)
_PAGES = (
    "chardet et-xmlfile markdown-it-py mdurl numpy openpyxl python-dateutil segno tqdm traitlets"
    " tzdata"
)
_WIDGETS = "anywidget ipywidgets psygnal typing-extensions"

PLAIN_PAGES = [OURS, CHAMPION, *_PAGES.split()]
# What a notebook's `import` of each of these brings with it.
NEEDS = {"ipython": _IPYTHON.split(), OURS: [*PLAIN_PAGES[1:], *_WIDGETS.split()]}
# The halves of the widgets that run in Jupyter's page.
EXTENSIONS = ("anywidget", "jupyterlab-widgets")

THIRD_PARTY = sorted({*KERNEL, *NEEDS["ipython"], *NEEDS[OURS]} - {CHAMPION})
PINNED = sorted({*THIRD_PARTY, *EXTENSIONS})
