"""A league as a static site: what a visitor can reach by links, as files that work in any folder of any host."""
