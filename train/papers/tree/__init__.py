"""Grammar-aided copying and CCG-TG, as configurations of the `tree` writer's network."""
