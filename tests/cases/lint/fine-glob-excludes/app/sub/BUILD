exports_files(["more.txt"])
