lambda l:[len([*g])for _,g in groupby(l)]
from itertools import*
