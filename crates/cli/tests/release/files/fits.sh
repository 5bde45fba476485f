read n k; read -a a; echo $((${#a[@]} == n && n >= 2))
