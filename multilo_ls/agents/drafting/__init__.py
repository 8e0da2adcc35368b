"""Full Draft Writer: what it promises is held here, whatever the model does."""
