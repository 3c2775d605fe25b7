from dicexl.cli import main

main()
