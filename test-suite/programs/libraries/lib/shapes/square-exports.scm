(export square-source area unit)
