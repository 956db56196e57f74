.PHONY: dist
dist: ## Pack the sources into a release tarball
	sh scripts/dist $(NAME)-$(VERSION) $(BUILD_DIR)
