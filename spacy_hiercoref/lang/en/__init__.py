"""All that is English. Each module holds one part of the `Language`, under the module's name in capitals."""
