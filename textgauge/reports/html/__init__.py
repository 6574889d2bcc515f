"""Sections as HTML. All their text is escaped here, so no section need think of markup."""
