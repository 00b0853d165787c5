from support.remote import fake, open_fake
from support.web import admin, open_site, site
