from .errors import SrstyloError as SrstyloError
from .errors import SrstyloNote as SrstyloNote
from .tables import Table as Table

__version__: str
