"""What a study is made of: documents, protocols, problems, splits and the judge."""
