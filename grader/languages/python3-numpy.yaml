extends: python3
order: 150
name: Python 3 with NumPy
package: python3-numpy
startup: 300 ms
needs: "{prefix}/lib/python3*/*-packages/numpy/version.py"
# The site module finds installed packages.
variables: { site: s }
# OpenBLAS would start a thread for each core, and their time counts.
environment: PYTHONUTF8=1 PYTHONCOERCECLOCALE=0 PYTHONHASHSEED=0 PYTHONINTMAXSTRDIGITS=0
  OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
self_test: |
  import numpy
  print(numpy.add(int(input()), 1))
