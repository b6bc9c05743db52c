from .corpus.documents import Corpus as Corpus
from .corpus.documents import Document as Document
from .corpus.reading import read_corpus as read_corpus
from .corpus.reading import readers as readers
from .corpus.reading import stream_corpus as stream_corpus
from .errors import SrstyloError as SrstyloError
from .errors import SrstyloNote as SrstyloNote
from .evaluation.comparison import compare as compare
from .parallel import cluster as cluster
from .report.pages import save_figures as save_figures
from .report.pages import write_report as write_report
from .syllables.strategy import syllabifiers as syllabifiers
from .syllables.words import syllabify as syllabify
from .syllables.words import syllabify_text as syllabify_text
from .tables import Table as Table
from .text.cyrillic import to_cyrillic as to_cyrillic
from .text.latin import to_latin as to_latin
from .text.normalization import explain_normalization as explain_normalization
from .text.normalization import normalize as normalize
from .text.restoration import restore as restore
from .text.spelling import unknown_words as unknown_words

__version__: str
