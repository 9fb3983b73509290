"""An answer, or a function, against the truth: where do they first part?"""
