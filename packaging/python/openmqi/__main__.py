"""`python -m openmqi` prints where the tree is."""

from openmqi.tree import PREFIX

print(PREFIX)
