"""The table inside a browser, under Pyodide. `static/js/in_browser` carries its requests and stores its file."""
