"""Runs the module named by the first argument as part of a package, as `python -m` would.

The package is the working folder, whose own name was lost when it was handed in.
"""

import os
import runpy
import sys
import types

package = types.ModuleType("hand_in")
package.__path__ = [os.getcwd()]
package.__package__ = "hand_in"
sys.modules["hand_in"] = package
if os.path.exists("__init__.py"):
    with open("__init__.py", "rb") as source:
        exec(compile(source.read(), "__init__.py", "exec"), vars(package))
runpy.run_module("hand_in." + sys.argv.pop(1), run_name="__main__", alter_sys=True)
