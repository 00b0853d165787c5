from support.encoders import real_encoders, with_encoders
