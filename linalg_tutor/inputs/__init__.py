"""Turn what people type or save into matrices."""
