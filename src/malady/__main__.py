from malady.cli import main

main()
