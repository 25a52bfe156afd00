"""The names that a lemma is written with. `from proofcheck.authoring import *` loads no tool."""

from .language.claims import *
from .language.declaring import *
from .language.definitions import define as define
from .language.definitions import opaque_predicate as opaque_predicate
from .language.expressions import *
from .language.facts import *
from .language.matrices import *
from .language.notation import Notation as Notation
from .language.papers import *
from .library.extremes import Maximum as Maximum
from .library.functions import Max as Max
from .library.functions import Min as Min
from .status import Status as Status
from .tactics.proof import Proof as Proof
