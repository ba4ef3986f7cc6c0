"""What each line of each task's worksheet may validly be."""

from ..working import Working
from .eigen import EigenWorking
from .pca import PcaWorking
from .power import PowerWorking
from .ppmi import PpmiWorking
from .svd import SvdWorking

WORKINGS: dict[str, type[Working]] = {
    "svd": SvdWorking,
    "pca": PcaWorking,
    "eigen": EigenWorking,
    "power": PowerWorking,
    "ppmi": PpmiWorking,
}
