"""The formulas of the compounds that every chemistry course names."""

_FORMULAS = """NaCl sodium chloride; CH4 methane; NH3 ammonia; O2 oxygen; N2 nitrogen; H2 hydrogen;
O3 ozone; HCl hydrochloric acid; H2SO4 sulfuric acid; HNO3 nitric acid; NaOH sodium hydroxide;
KOH potassium hydroxide; CaCO3 calcium carbonate; NaHCO3 sodium bicarbonate; C6H12O6 glucose;
C2H5OH ethanol; CH3OH methanol; CH3COOH acetic acid; H2O2 hydrogen peroxide; SO2 sulfur dioxide;
NO2 nitrogen dioxide; N2O nitrous oxide; SiO2 silicon dioxide; CaO calcium oxide; Cl2 chlorine;
KCl potassium chloride; Fe2O3 ferric oxide; C2H6 ethane; C3H8 propane; C6H6 benzene; H2O water;
CO2 carbon dioxide"""
COMPOUNDS = dict(entry.strip().split(" ", 1) for entry in _FORMULAS.split(";"))
