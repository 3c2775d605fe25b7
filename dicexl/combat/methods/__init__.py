"""One roll in place of many: root is the pencil method, and exact reads the true total."""
