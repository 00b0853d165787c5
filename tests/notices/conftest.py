from support.leave import firm
from support.remote import fake, open_fake
