//! Stock effects. Each is a plain struct of parameters with a `show` method.
