"""A worksheet on a page. A lone question or experiment is a sheet of one part."""
