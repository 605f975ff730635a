extends: python3
order: 50
name: PyPy 3
package: pypy3
startup: 100 ms
variables: { interpreter: pypy3 }
environment: LC_ALL=C.UTF-8 PYTHONHASHSEED=0 PYPY_GC_NURSERY=4MB PYPY_GC_MAX_DELTA=32MB
  PYTHONINTMAXSTRDIGITS=0
