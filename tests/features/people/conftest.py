from support.dialogue import _shared, talk
from support.importing import company, staffed
