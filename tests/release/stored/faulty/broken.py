from proofcheck import computed, exp

computed("broken.first", "Before the error", then=exp(1) > 2)
raise ValueError("the rest is not loaded")
