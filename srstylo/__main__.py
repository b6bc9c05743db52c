from srstylo.cli.main import main

main()
