package counting

// ShareTabsEagerly is for a host that may drop an instance after any answer. See online.Room.ShareEagerly.
func (s *Service) ShareTabsEagerly() {
	for _, room := range s.rooms {
		room.ShareEagerly()
	}
}
