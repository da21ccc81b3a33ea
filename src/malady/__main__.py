from malady.cli import main

# The web table's worker process imports this module too.
if __name__ == "__main__":
    main()
