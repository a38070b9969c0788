"""Forms, one module a topic. They read what was typed, and leave the rules to the services."""
