from support.calendars import caldav, feed, radicale
from support.remote import closed_url, company, fake, open_fake
