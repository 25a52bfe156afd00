"""It gives proofcheck no lemma, and waits for a signal."""

import time

print("waiting", flush=True)
time.sleep(120)
