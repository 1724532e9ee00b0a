from arguendo.cli import main

main()
