"""Steps with parts that have no meaning in the kernel, such as expectations, and their laws."""
