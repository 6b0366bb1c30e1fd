hiddenimports = ["bluffstopp.variants", "bluffstopp.bots", "bluffstopp.frontends"]
