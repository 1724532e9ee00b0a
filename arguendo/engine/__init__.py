"""Cases, models and the explanations computed from them."""
