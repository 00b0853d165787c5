from support.database import assistant, race, start
from support.dialogue import _shared, company, say, talk
from support.web import open_site, site
