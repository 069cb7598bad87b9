package safefile

import "io/fs"

// owner is unknown on Windows, where a file inherits its folder's access list and no temporary folder is shared.
func owner(fs.FileInfo) (user, group int) { return -1, -1 }
